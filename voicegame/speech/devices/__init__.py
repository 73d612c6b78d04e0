"""The microphone and the loudspeaker, and sound files."""
