locals {
  # A request can wait over a minute for the Sheets quota, and those that wait must leave room for the rest.
  requests_at_once = 200
}

# It has no role in the project. It reaches a spreadsheet only when that is shared with it.
resource "google_service_account" "runtime" {
  account_id   = "podrank"
  display_name = "Podrank"

  depends_on = [google_project_service.apis]
}

resource "google_cloudfunctions2_function" "podrank" {
  name        = "podrank"
  location    = var.region
  description = "Rates game logs in Google Sheets"

  build_config {
    runtime           = "python313"
    entry_point       = "podrank"
    service_account   = google_service_account.build.name
    docker_repository = google_artifact_registry_repository.images.id

    source {
      storage_source {
        bucket = google_storage_bucket.source.name
        object = google_storage_bucket_object.source.name
      }
    }
  }

  service_config {
    service_account_email = google_service_account.runtime.email
    # The free tier has two GiB-seconds for each CPU-second, so less memory would save nothing.
    available_cpu                    = "1"
    available_memory                 = "2Gi"
    timeout_seconds                  = 300
    min_instance_count               = 0
    max_instance_count               = 1
    max_instance_request_concurrency = local.requests_at_once

    environment_variables = {
      THREADS                   = local.requests_at_once
      OPENBLAS_NUM_THREADS      = 1
      PODRANK_ACCOUNT           = google_service_account.runtime.email
      PODRANK_MIN_GENERATIONS   = jsonencode(var.min_generations)
      PODRANK_INVITE_GENERATION = var.invite_generation
      PODRANK_CALLS_A_MINUTE    = var.calls_a_minute
    }

    secret_environment_variables {
      key        = "PODRANK_SECRET"
      project_id = var.project_id
      secret     = google_secret_manager_secret.master.secret_id
      version    = google_secret_manager_secret_version.master.version
    }
  }

  depends_on = [
    google_artifact_registry_repository_iam_member.build_writes_images,
    google_project_iam_member.build_reads_source,
    google_project_iam_member.build_writes_logs,
    google_secret_manager_secret_iam_member.runtime_reads_secret,
  ]
}

# Anyone may call, because the function checks keys and links itself. The grant belongs on the Cloud Run service.
resource "google_cloud_run_v2_service_iam_member" "invoker" {
  count = var.grant_all_users ? 1 : 0

  name     = google_cloudfunctions2_function.podrank.name
  location = var.region
  role     = "roles/run.invoker"
  member   = "allUsers"

  lifecycle {
    replace_triggered_by = [google_cloudfunctions2_function.podrank.id]
  }
}

moved {
  from = google_cloud_run_v2_service_iam_member.invoker
  to   = google_cloud_run_v2_service_iam_member.invoker[0]
}

# An entry link, its screen's link and the invite are secrets in a path, and Cloud Run would log them for every viewer of the project.
resource "google_logging_project_exclusion" "secret_paths" {
  name        = "podrank-secret-paths"
  description = "Requests to Podrank whose address is a secret"
  filter      = <<-EOT
    resource.type="cloud_run_revision" AND resource.labels.service_name="podrank"
    AND (httpRequest.requestUrl:"/e/" OR httpRequest.requestUrl:"/s/" OR httpRequest.requestUrl:"/i/")
  EOT

  depends_on = [google_project_service.apis]
}
