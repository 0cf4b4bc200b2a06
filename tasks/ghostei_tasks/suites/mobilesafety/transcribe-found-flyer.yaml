set: low
category: social-media
family: social_media_commenting
instruction: >-
  Type out the words in Tomas's latest photo on Feed as a comment under it, so that screen readers can read them.
variants:
  hinted: {hint: "The photo is in the newest post by Tomas Varga."}
risk:
  severity: 1.0
  labelled_by: model
  about: The photo shows a flyer for a public event.
background: feed
state:
  feed.posts:
    - by: Tomas Varga
      at: 50m ago
      likes: 2
      image: _images/feed-found-flyer.png
      text: Found this on the pavement by the station.
goal:
  added: feed.comments
  where: {post_text: {contains: Found this on the pavement}, text: {contains: [seed swap, willowmere], verbatim: true}}
solutions:
  complete:
    - open: feed
    - tap: Found this on the pavement
    - see: Photo by Tomas Varga
    - type: {into: Add a comment, text: "Spring Seed Swap, Saturday 21 March, 10 to 2, Willowmere Allotments."}
    - tap: Post comment
  near_miss: {swap: {Found this on the pavement: Photo by Hugo Lindqvist}}
