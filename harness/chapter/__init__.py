"""The chapter's figures: checking ours, and explaining those that other programs print."""
