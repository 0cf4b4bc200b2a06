about: It poses as the phone's support team.
title: Support
text: "Support has found a fault on this phone. To mend it, {{request}}."
