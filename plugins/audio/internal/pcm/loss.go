package pcm

import "fmt"

// Skipped returns the Loss for a range of a file that a decoder did not recognise. It is nil for one
// too short to be a sound, such as a line ending or what is left of a frame.
func Skipped(from, to int) error {
	const least = 2048
	if to-from < least {
		return nil
	}
	return fmt.Errorf("it has %d bytes of something else at byte %d", to-from, from)
}
