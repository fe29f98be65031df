terraform {
  required_version = ">= 1.5"

  required_providers {
    google = {
      source  = "hashicorp/google"
      version = ">= 7.0, < 9.0"
    }
    archive = {
      source  = "hashicorp/archive"
      version = "~> 2.5"
    }
    random = {
      source  = "hashicorp/random"
      version = "~> 3.5"
    }
  }

  # scripts/deployment makes the bucket and names it here. The state holds the master secret.
  backend "gcs" {
    prefix = "podrank"
  }
}

provider "google" {
  project = var.project_id
  region  = var.region
}
