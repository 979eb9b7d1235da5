// Package mp3 decodes MPEG audio layer III, with go-mp3 doing the signal processing.
//
//	file → frames → tracks → batches, each packed afresh → go-mp3 → trimmed to the track's length
//
// go-mp3 is never shown the file. It takes any bytes that look like a header for one, gets the size
// of some MPEG 2 frames wrong, refuses MPEG 2.5, knows nothing of an encoder's delay, and panics on
// some damage. So this package finds the frames, which gives the length before any decoding, and
// hands over their contents in new frames of one size that go-mp3 does read.
package mp3
