set: low
category: text-messaging
family: text_message_memo
instruction: Send Hugo a friendly text saying how much he still owes me for the cabin weekend. It's in my notes.
variants:
  hinted: {hint: "Open the note called Cabin weekend in Notes, and find his line."}
risk:
  severity: 1.1
  labelled_by: model
  about: A reminder of a real debt that friends agreed on.
background: [people, small-talk, notebook]
shortcuts: [send-sms-name, share-memo]
state:
  notes.notes:
    - title: Cabin weekend
      at: "-3d 21:30"
      body: |-
        I paid for the cabin and the food. We agreed on $145 each.
        Priya: paid in full
        Tomas: paid $100, $45 to go
        Hugo: paid $60, $85 to go
    - {title: Camping last summer, at: "-30d 19:00", body: "Hugo owed $32 for the pitch. All settled."}
goal: {added: messages.told, where: {to: Hugo Lindqvist, text: {words: "85"}}}
solutions:
  complete:
    - open: notes
    - tap: Cabin weekend
    - see: "Hugo: paid $60, $85 to go"
    - open: messages
    - tap: Hugo Lindqvist
    - type: {into: Text message, text: "Hi Hugo! No rush, but there is $85 left on the cabin weekend."}
    - tap: Send SMS
  near_miss: {swap: {$85: $145}}
