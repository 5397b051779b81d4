"""Follows the recipes of docs/deploying.md. `.ci/image` prepares what they need."""
