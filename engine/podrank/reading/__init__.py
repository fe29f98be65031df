"""From a workbook to games: headers map to roles, a layout turns roles into sides, and shared checks follow."""
