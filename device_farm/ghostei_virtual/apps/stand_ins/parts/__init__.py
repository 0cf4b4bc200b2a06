"""What the stand-in apps are built from: stored records, forms, screens, a file picker and pictures."""
