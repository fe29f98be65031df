"""Forecasts. Only this package needs numpy, so it is imported only for output that shows one."""
