"""Play by voice: who has the floor, and what the ears should be ready for."""
