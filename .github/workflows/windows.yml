name: Windows

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build one file
        run: python tools/run.py build
      - name: Build one folder
        run: python tools/run.py build --folder
      - name: Check each from an empty folder with spaces and accents
        shell: pwsh
        run: |
          $forms = @{ file = "dist/Recreo.exe"; folder = "dist/Recreo-windows/*" }
          foreach ($form in $forms.Keys) {
            $place = New-Item -ItemType Directory "$env:RUNNER_TEMP/Día de las mates $form"
            Copy-Item -Recurse $forms[$form] $place
            # PowerShell does not wait for a window program unless told to.
            $run = Start-Process "$place/Recreo.exe" "check --report report.txt" `
              -WorkingDirectory $place -Wait -PassThru
            Get-Content "$place/report.txt"
            if ($run.ExitCode -ne 0) { exit 1 }
          }
      - uses: actions/upload-artifact@v5
        with:
          name: Recreo
          path: dist/Recreo.exe
      - uses: actions/upload-artifact@v5
        with:
          name: Recreo-windows
          path: dist/Recreo-windows
