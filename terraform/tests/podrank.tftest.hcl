# Only Google is mocked, so the archive and the secret are the real ones.
mock_provider "google" {
  mock_resource "google_service_account" {
    defaults = {
      name  = "projects/test-project/serviceAccounts/podrank-build@test-project.iam.gserviceaccount.com"
      email = "podrank-build@test-project.iam.gserviceaccount.com"
    }
  }
}

override_resource {
  target = google_service_account.runtime
  values = { email = "podrank@test-project.iam.gserviceaccount.com" }
}

variables {
  project_id = "test-project"
}

run "the_project_id_is_enough" {
  assert {
    condition     = google_cloudfunctions2_function.podrank.service_config[0].min_instance_count == 0
    error_message = "The function must scale to zero."
  }

  assert {
    condition = (
      google_cloudfunctions2_function.podrank.service_config[0].service_account_email == output.account &&
      !endswith(google_cloudfunctions2_function.podrank.build_config[0].service_account, "/${output.account}")
    )
    error_message = "The function must not be built by the account that runs it."
  }

  assert {
    condition = (
      google_secret_manager_secret_iam_member.runtime_reads_secret.member == "serviceAccount:${output.account}" &&
      length(output.secret) >= 32 &&
      !contains(values(google_cloudfunctions2_function.podrank.service_config[0].environment_variables), output.secret)
    )
    error_message = "A long secret must reach the function through Secret Manager alone."
  }

  assert {
    condition     = !anytrue([for prefix in flatten(regexall("buckets/([^\"]*)", google_project_iam_member.build_reads_source.condition[0].expression)) : startswith("test-project-podrank-state", prefix)])
    error_message = "The build account must not be able to read the state bucket."
  }

  assert {
    condition     = strcontains(google_storage_bucket_object.source.name, filemd5(data.archive_file.source.output_path))
    error_message = "The object's name must change with the code."
  }

  assert {
    condition = (
      tonumber(google_cloudfunctions2_function.podrank.service_config[0].environment_variables.THREADS)
      == google_cloudfunctions2_function.podrank.service_config[0].max_instance_request_concurrency
    )
    error_message = "Each request that the instance is sent needs a thread."
  }

  assert {
    condition     = google_cloud_run_v2_service_iam_member.invoker[0].member == "allUsers"
    error_message = "The add-on and visitors must be able to call."
  }

  assert {
    condition     = contains(keys(google_project_service.apis), "sheets")
    error_message = "The Sheets API must be on."
  }

  assert {
    condition     = toset(google_artifact_registry_repository.images.cleanup_policies[*].action) == toset(["DELETE", "KEEP"])
    error_message = "KEEP alone deletes nothing, and DELETE alone deletes the running image."
  }
}

run "settings_reach_the_function_and_are_remembered" {
  variables {
    min_generations   = { first = 3, second = 2 }
    invite_generation = 4
    calls_a_minute    = 300
    grant_all_users   = false
  }

  assert {
    condition = alltrue([
      for name, value in {
        PODRANK_MIN_GENERATIONS   = jsonencode({ first = 3, second = 2 })
        PODRANK_INVITE_GENERATION = "4"
        PODRANK_CALLS_A_MINUTE    = "300"
      } : google_cloudfunctions2_function.podrank.service_config[0].environment_variables[name] == value
    ])
    error_message = "The function must be told of each setting."
  }

  assert {
    condition = output.settings == jsonencode({
      region = "us-central1", min_generations = { first = 3, second = 2 }, invite_generation = 4, calls_a_minute = 300, grant_all_users = false
    })
    error_message = "The next deployment must start from these settings."
  }

  assert {
    condition     = length(google_cloud_run_v2_service_iam_member.invoker) == 0
    error_message = "A grant that the organisation forbids must not be tried again."
  }

  assert {
    condition     = output.secret == run.the_project_id_is_enough.secret
    error_message = "No setting may end the keys."
  }
}

run "a_project_name_is_refused" {
  command = plan

  variables {
    project_id = "My Pod"
  }

  expect_failures = [var.project_id]
}
