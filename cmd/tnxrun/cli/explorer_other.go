//go:build !windows

package cli

func explorerDialog() dialog { return nil }
