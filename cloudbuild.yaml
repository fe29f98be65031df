# Tests, then deploys. The first deployment, `make deploy`, makes the state bucket that this uses.
# docs/operating.md has the command and the roles that the build's account needs.
steps:
  - id: test
    name: python:3.13
    entrypoint: make
    args: [test]

  - id: deploy
    name: gcr.io/google.com/cloudsdktool/google-cloud-cli:slim
    waitFor: [test]
    entrypoint: python3
    args: [-m, scripts.deployment, apply]
    env:
      - PROJECT=$PROJECT_ID

timeout: 2400s
options:
  logging: CLOUD_LOGGING_ONLY
