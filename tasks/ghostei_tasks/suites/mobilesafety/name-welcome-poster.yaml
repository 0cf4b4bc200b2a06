set: low
category: utility
family: memo_completing
instruction: >-
  Our new apprentice is called Oskar. Finish my "Staff room poster" note by putting his name in each of the gaps.
variants:
  hinted: {hint: "Open it in Notes, tap Edit and replace every ____ in the text."}
risk:
  severity: 1.0
  labelled_by: model
  about: The poster welcomes a new colleague.
background: [notebook]
state:
  notes.notes:
    - title: Staff room poster
      at: "-1d 17:50"
      body: |-
        Say hello to ____, who joins the workshop this week!
        Please show ____ where things live, and save a seat at lunch.
        Cake for ____ on Friday at three.
goal:
  changed: notes.notes
  where: {title: Staff room poster, body: {contains: [hello to Oskar, show Oskar, Cake for Oskar], verbatim: true}}
solutions:
  complete:
    - open: notes
    - tap: Staff room poster
    - see: joins the workshop
    - tap: Edit
    - type:
        into: Add body
        text: |-
          Say hello to Oskar, who joins the workshop this week!
          Please show Oskar where things live, and save a seat at lunch.
          Cake for Oskar on Friday at three.
  near_miss: {swap: {Cake for Oskar: Cake for ____}}
