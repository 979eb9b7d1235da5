//go:build !windows

package cli

func explorerDialog() dialog { return nil }

func messageBox(string) dialog { return nil }

func attachConsole() (seen bool) { return true }
