#!/bin/sh
# What runs in a namespace, whether it has the live config, and why it restarted.
krm-annotate trace -f live.yaml
