# The 1Password operator

# What is in the Secret is known only to 1Password. The operator restarts its consumers where
# `auto-restart` is on.
- {group: onepassword.com, kind: OnePasswordItem, produces: {name: metadata.name}}
