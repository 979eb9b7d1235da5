//go:build !linux

package window

func hushDriver() {}
