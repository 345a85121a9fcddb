#!/bin/sh
# Only Reloader's annotation ties web to the ConfigMap `flags`. The checksum covers it all the same.
krm-annotate < shop.yaml | grep checksum
sed 's/"off"/"on"/' shop.yaml | krm-annotate | grep checksum
