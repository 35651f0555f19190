// Empty on purpose: its time is what Deno takes to start.
