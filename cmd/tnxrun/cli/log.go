package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework/diag"
)

var (
	logLevels  = []string{"trace", "debug", "info", "warn", "error", "disabled"}
	logFormats = []string{"console", "json"}
)

func (r *runner) startLog() error {
	level, err := zerolog.ParseLevel(r.logLevel)
	if err != nil || !slices.Contains(logLevels, r.logLevel) {
		return fmt.Errorf("--log-level must be one of %s, not %q", strings.Join(logLevels, ", "), r.logLevel)
	}
	if !slices.Contains(logFormats, r.logFormat) {
		return fmt.Errorf("--log-format must be %s, not %q", strings.Join(logFormats, " or "), r.logFormat)
	}
	var out io.Writer = inertJSON{r.Stderr}
	if r.logFormat == "console" {
		out = zerolog.ConsoleWriter{
			Out: r.Stderr, TimeFormat: time.TimeOnly, NoColor: !isTerminal(r.Stderr) || os.Getenv("NO_COLOR") != "",
			FormatMessage: func(message any) string {
				text, _ := message.(string)
				return diag.Printable(text)
			},
		}
	}
	r.log = zerolog.New(out).Level(level).With().Timestamp().Logger().Hook(zerolog.HookFunc(func(*zerolog.Event, zerolog.Level, string) {
		if r.beforeOutput != nil {
			r.beforeOutput()
		}
	}))
	return nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}

// show writes diagnostics to standard error. Errors are shown at every log level,
// since an exit status needs its reason.
func (r *runner) show(list diag.List) {
	for _, d := range list {
		level := zerolog.ErrorLevel
		if d.Severity == diag.Warning {
			level = zerolog.WarnLevel
			if r.log.GetLevel() > level {
				continue
			}
		}
		if r.logFormat == "console" {
			r.toStderr(d.Render())
			continue
		}
		log := r.log.Level(level)
		log.WithLevel(level).Str("file", d.File).Int("line", d.Line).Int("column", d.Column).
			Strs("notes", d.Notes).Str("hint", d.Hint).Msg(d.Message)
	}
}
