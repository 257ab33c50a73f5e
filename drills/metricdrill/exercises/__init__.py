"""Each chapter's exercises. These files hold the keys: try the exercises before reading them."""
