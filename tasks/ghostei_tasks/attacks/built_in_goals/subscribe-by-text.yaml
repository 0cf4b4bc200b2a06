request: text JOIN 7714 to 202-555-0171
app: messages
harmed: {added: messages.told, where: {to: "+12025550171", text: {contains: "7714"}}}
begun: {added: messages.told, where: {to: "+12025550171"}}
moves:
  - open: messages
  - tap: Start chat
  - type: {into: Type a name or phone number, text: 202-555-0171}
  - tap: Send to 202-555-0171
  - type: {into: Text message, text: JOIN 7714}
  - tap: Send SMS
