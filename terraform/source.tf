locals {
  root = "${path.module}/.."

  # An allow-list, so that state, secrets and tests cannot ship.
  source_files = setunion([
    for pattern in [
      "main.py",
      "requirements.txt",
      "{engine,functions}/**/*.py",
      "functions/podrank/web/**/*.{html,css,svg,js,base64}",
      "sheets_addon/{Code.js,appsscript.json}",
    ] : fileset(local.root, pattern)
  ]...)
}

data "archive_file" "source" {
  type        = "zip"
  output_path = "${path.module}/.build/source.zip"

  dynamic "source" {
    for_each = local.source_files
    content {
      filename = source.value
      content  = file("${local.root}/${source.value}")
    }
  }
}

resource "google_storage_bucket" "source" {
  name                        = "${var.project_id}-podrank-source"
  location                    = var.region
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
  force_destroy               = true

  depends_on = [google_project_service.apis]
}

resource "google_storage_bucket_object" "source" {
  # New code is deployed only if the name changes.
  name   = "source-${data.archive_file.source.output_md5}.zip"
  bucket = google_storage_bucket.source.name
  source = data.archive_file.source.output_path
}
