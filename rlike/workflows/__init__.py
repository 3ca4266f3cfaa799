"""What takes a fit or refits one."""
