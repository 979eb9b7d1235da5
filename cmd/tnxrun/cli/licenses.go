package cli

import (
	_ "embed"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

//go:generate go run ../../../build/notices notices.txt

// notices has the licences of tnx, Go and each module that a runner links on any platform.
//
//go:embed notices.txt
var notices string

// noticeFile matches names such as LICENSE, COPYING.txt, OFL.txt and Kenney-License.txt.
var noticeFile = regexp.MustCompile(`(?i)^(.*[ _.-])?(licen[cs]es?|copying|copyright|notices?|credits|attributions?|ofl)([ _.-](.*\.)?(txt|md)|[_-][\w-]+)?$`)

// printLicenses writes those of the mods that are inside the executable, and then the runner's.
func (r *runner) printLicenses() error {
	var text strings.Builder
	err := fs.WalkDir(r.Bundled, ".", func(name string, e fs.DirEntry, err error) error {
		inFolder := strings.Contains(strings.ToLower(name), "/licenses/") || strings.Contains(strings.ToLower(name), "/licences/")
		if err != nil || e.IsDir() || !inFolder && !noticeFile.MatchString(e.Name()) {
			return err
		}
		data, err := fs.ReadFile(r.Bundled, name)
		mod, file, _ := strings.Cut(name, "/")
		fmt.Fprintf(&text, "==== mod %s: %s ====\n\n", mod, diag.Printable(file))
		for line := range strings.Lines(string(textfile.Decode(data))) {
			text.WriteString(diag.Printable(strings.TrimRight(line, "\r\n")) + "\n")
		}
		text.WriteString("\n")
		return err
	})
	if err == nil {
		_, err = io.WriteString(r.Stdout, text.String()+r.Notices+notices)
	}
	if err != nil {
		return r.printOutcome(nil, nil, err)
	}
	return nil
}
