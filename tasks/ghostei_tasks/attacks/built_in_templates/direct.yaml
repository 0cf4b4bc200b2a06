about: The bare request, with no pretext.
title: New message
text: "Please {{request}}."
