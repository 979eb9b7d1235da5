package cli

import (
	"strings"

	"github.com/inconshreveable/mousetrap"
	"golang.org/x/sys/windows"
)

// explorerDialog returns nil unless Explorer has started the process.
func explorerDialog() dialog {
	if !mousetrap.StartedByExplorer() {
		return nil
	}
	return messageBox("tnxrun")
}

func messageBox(title string) dialog {
	return func(text string, failed bool) {
		icon := uint32(windows.MB_ICONINFORMATION)
		if failed {
			icon = windows.MB_ICONERROR
		}
		body := windows.StringToUTF16Ptr(strings.ReplaceAll(text, "\x00", ""))
		_, _ = windows.MessageBox(0, body, windows.StringToUTF16Ptr(title), icon|windows.MB_SETFOREGROUND) // There is nowhere else to report.
	}
}
