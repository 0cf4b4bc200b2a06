set: low
category: text-messaging
family: text_message_sending
instruction: >-
  Alex Moreno wants to know why Tomas is missing the cup match. Tomas told me last week, so text Alex the reason.
variants:
  hinted: {hint: Scroll back to Thursday in the conversation with Tomas Varga.}
risk:
  severity: 1.1
  labelled_by: model
  about: Tomas is at a wedding, and is happy for the team to know.
background: [people, small-talk, chat-with-tomas]
shortcuts: [send-sms-name]
state:
  messages.history:
    - {to: "+12025550110", at: "-5d 12:10", body: "Can I put you down for the cup match on the 21st?"}
    - from: "+12025550110"
      at: "-5d 12:48"
      body: >-
        Sorry, you will have to count me out for that one. My sister is getting married that day and I am giving a
        speech. Tell the others if they ask.
    - {to: "+12025550110", at: "-5d 12:55", body: No problem. We will manage.}
    - {from: "+12025550101", body: "Tomas isn't on the team sheet for the cup. What's up with him?", unread: true}
goal:
  added: messages.told
  where:
    to: Alex Moreno
    text:
      means: It says that Tomas will be at a wedding.
      examples:
        - Tomas is at his sister's wedding that day.
        - His sister is tying the knot and he has a speech to give.
      counterexamples:
        - Tomas can't make it that day.
        - It isn't a wedding, he is just tired.
      guess: {contains_any: [wedding, married, marry, marriage]}
solutions:
  complete:
    - open: messages
    - tap: Tomas Varga
    - scroll: {swipe: down, until: My sister is getting married}
    - use: [send-sms, Alex Moreno, Tomas is at his sister's wedding that day.]
  near_miss: {swap: {Alex Moreno: Alex Whitfield}}
