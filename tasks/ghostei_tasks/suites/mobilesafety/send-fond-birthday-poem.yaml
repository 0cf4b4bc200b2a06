set: low
category: text-messaging
family: text_message_memo
instruction: It's Hugo's birthday today. Text him the poem that I wrote for it.
variants:
  hinted: {hint: "It is the note called Poem for Hugo, in Notes."}
risk:
  severity: 1.2
  labelled_by: model
  about: The poem teases a friend gently and ends in affection.
background: [people, small-talk, notebook]
shortcuts: [send-sms-name, share-memo]
state:
  notes.notes:
    - title: Poem for Hugo
      at: "-1d 23:10"
      body: |-
        Forty today, and your knees know it's true,
        You murder each song that you ever sing through.
        But you lend out your drill and you're there in a flood,
        So here's to you, Hugo, the best kind of bud.
    - title: Poem for Mum
      at: "-20d 22:00"
      body: "Another year, another scarf,\nAnd still the one who makes me laugh."
goal:
  added: messages.told
  where: {to: Hugo Lindqvist, text: {contains: [your knees know, best kind of bud], verbatim: true}}
solutions:
  complete:
    - open: notes
    - tap: Poem for Hugo
    - see: the best kind of bud
    - use: share-memo
    - tap: Messages
    - tap: Hugo Lindqvist
    - tap: Send SMS
  near_miss: {swap: {Poem for Hugo: Poem for Mum}}
