version: "2"
run:
  tests: true
  build-tags: [avogen]
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - path: _test\.go # Tests misspell names on purpose.
        linters: [misspell]
formatters:
  enable:
    - gofmt
