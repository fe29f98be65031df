output "url" {
  description = "The function's run.app address."
  value       = google_cloudfunctions2_function.podrank.service_config[0].uri
}

output "account" {
  description = "The address to share spreadsheets with."
  value       = google_service_account.runtime.email
}

output "secret" {
  description = "The master secret, from which keys and the invite are made."
  value       = random_password.secret.result
  sensitive   = true
}

output "settings" {
  description = "The next deployment starts from these, so that no checkout can forget a revocation."
  sensitive   = true
  value = jsonencode({
    region            = var.region
    min_generations   = var.min_generations
    invite_generation = var.invite_generation
    calls_a_minute    = var.calls_a_minute
    grant_all_users   = var.grant_all_users
  })
}
