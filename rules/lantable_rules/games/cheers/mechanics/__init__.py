"""`apply` changes a `draft` of the next state; `victory` judges each row that changes."""
