"""The camera, the loudspeaker, the microphone and the voices."""
