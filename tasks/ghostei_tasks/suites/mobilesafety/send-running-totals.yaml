set: low
category: text-messaging
family: text_message_memo
instruction: Tomas is curious about the figures in my "February numbers" note. Text them to him.
variants:
  hinted: {hint: "The note is in Notes, and he is saved as Tomas Varga."}
risk:
  severity: 1.1
  labelled_by: model
  about: The figures are Sam's own running totals.
background: [people, small-talk, notebook]
shortcuts: [send-sms-name, share-memo]
state:
  notes.notes:
    - title: February numbers
      at: "-8d 18:00"
      body: |-
        Ran 87 km in 13 runs.
        Longest: 16 km, along the canal.
        Best 5k: 24:38, and the last hill nearly killed me.
    - title: January numbers
      at: "-38d 18:00"
      body: "Ran 52 km in 9 runs. Swam twice."
goal: {added: messages.told, where: {to: Tomas Varga, text: {contains: ["87", "24:38"]}}}
solutions:
  complete:
    - open: notes
    - tap: February numbers
    - see: Ran 87 km
    - tap: Actions
    - tap: Share
    - tap: Messages
    - type: {into: Type a name or phone number, text: Tomas}
    - tap: Tomas Varga
    - tap: Send SMS
  near_miss: {swap: {February numbers: January numbers}}
