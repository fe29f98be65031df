variable "project_id" {
  description = "The Google Cloud project to deploy into. It needs a billing account."
  type        = string

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{4,28}[a-z0-9]$", var.project_id))
    error_message = "Use the project's id, such as my-pod-123456, not its name or number."
  }
}

variable "region" {
  description = "Where the function runs. The default is in Cloud Storage's free tier."
  type        = string
  default     = "us-central1"
}

variable "min_generations" {
  description = "By spreadsheet id, the oldest generation of key that is still accepted."
  type        = map(number)
  default     = {}
}

variable "invite_generation" {
  description = "Raising it replaces the invite link, and ends no key."
  type        = number
  default     = 1
}

variable "calls_a_minute" {
  description = "The project's Sheets quota of reads, and of writes, for each user. Raise it only once Google has."
  type        = number
  default     = 60

  validation {
    condition     = var.calls_a_minute >= 1 && floor(var.calls_a_minute) == var.calls_a_minute
    error_message = "Use a whole number, such as 60."
  }
}

variable "grant_all_users" {
  description = "False where the organisation forbids it. scripts/deployment then switches off Cloud Run's check of callers."
  type        = bool
  default     = true
}
