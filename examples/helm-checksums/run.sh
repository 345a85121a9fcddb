#!/bin/sh
# The chart's own checksum/config annotations give way to ours.
# Needs: helm
helm template shop | krm-annotate --config annotate.yaml
