package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/mods"
)

func TestAStartFromExplorer(t *testing.T) {
	if cobra.MousetrapHelpText != "" {
		t.Error("cobra would refuse it")
	}
	reader, console := io.Pipe()
	if err := reader.Close(); err != nil { // As when the window has freed the console.
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"":                           "drop its folder",
		"absent.zip --headless":      "there is no such folder",
		"swarm --headless --ticks 1": "",
	} {
		shown := ""
		r := &runner{Options: Options{Args: strings.Fields(args), Bundled: mods.FS(), Stdout: console, Stderr: console}}
		r.executeWithDialog(func(text string, _ bool) { shown = text })
		if !strings.Contains(shown, want) || want == "" && shown != "" {
			t.Errorf("%q: the dialog has %q, want %q", args, shown, want)
		}
	}
}
