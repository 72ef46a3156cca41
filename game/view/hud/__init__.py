"""Everything flat that is drawn over the world."""
