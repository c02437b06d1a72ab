"""Threads: each story joins the thread of its real-world event as it arrives, or opens one."""
