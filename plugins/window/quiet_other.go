//go:build !linux

package window

func silenceALSA() {}
