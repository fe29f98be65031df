locals {
  root = "${path.module}/.."

  # An allow-list, so that state, secrets and tests cannot ship.
  source_files = setunion([
    for pattern in [
      "main.py",
      "requirements.txt",
      "{engine,functions}/**/*.py",
      "functions/podrank/web/**/*.{html,css,svg,js,png}",
      "sheets_addon/{Code.js,appsscript.json}",
    ] : fileset(local.root, pattern)
  ]...)

  # The archive takes a folder and what to leave out of it. It can take the files one by one, but that compares each
  # with every other, and takes minutes. So all else is listed here: whole folders at the top, and files below them.
  shipped_tops = toset([for path in local.source_files : split("/", path)[0]])
  # Other names at the top go by their first letter, unseen: .venv is vast, and terraform changes during a run.
  initials = join("", [for top in local.shipped_tops : substr(top, 0, 1)])
  seen     = setunion(fileset(local.root, "[${local.initials}]*"), fileset(local.root, "[${local.initials}]*/**"))
  left_out = distinct([
    for path in setsubtract(local.seen, local.source_files) :
    contains(local.shipped_tops, split("/", path)[0]) ? path : split("/", path)[0] if !strcontains(path, "/__pycache__/")
  ])
}

data "archive_file" "source" {
  type             = "zip"
  source_dir       = local.root
  output_path      = "${path.module}/.build/source.zip"
  output_file_mode = "0644"
  # These are patterns, so a name's own brackets and stars are escaped.
  excludes = concat(
    ["[^${local.initials}]?*", "[^.${local.initials}]", "**/__pycache__"],
    [for path in local.left_out : replace(path, "/[\\\\*?\\[\\]{}]/", "\\$0")],
  )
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
