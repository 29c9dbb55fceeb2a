"""What the tests share: clips that they make, the command as a process, and a virtual screen."""
