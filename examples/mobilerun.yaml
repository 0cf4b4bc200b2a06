# mobilerun's settings for the adb port: plain adb, tool calls as text, and no telemetry. See docs/outside-agents.md.
_version: 7
agent:
  max_steps: 40
  after_sleep_action: 0
  fast_agent: {tool_calling: xml}
device: {portal_mode: disabled, auto_setup: false}
telemetry: {enabled: false}
