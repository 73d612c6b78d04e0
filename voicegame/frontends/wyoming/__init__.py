"""Play on Home Assistant's speakers, as the recogniser, the conversation agent and the voice of one pipeline."""
