package diagtest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

var marker = regexp.MustCompile(`(?:#|--) (error|warning|hint|note)(?:@(\d+))?: `)

// An expectation describes one diagnostic. Its file is empty in the archive's preamble.
type expectation struct {
	diag.Pos
	severity     diag.Severity
	message      *regexp.Regexp
	hints, notes []*regexp.Regexp
}

// extract returns a file without its expectations, with every line in its place.
func extract(file, text string) (bare string, found []*expectation, err error) {
	lines := strings.Split(text, "\n")
	subject := 1
	for i, line := range lines {
		marks := marker.FindAllStringSubmatch(line, -1)
		texts := marker.Split(line, -1)
		if marks != nil {
			lines[i] = strings.TrimRight(texts[0], " \t")
		}
		if lines[i] != "" {
			subject = i + 1
		}
		for j, mark := range marks {
			pattern, err := regexp.Compile(strings.TrimSpace(texts[j+1]))
			switch word := mark[1]; {
			case err != nil:
				return "", nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			case word == "error" || word == "warning":
				column, _ := strconv.Atoi(mark[2]) // No column is column 0.
				pos := diag.Pos{File: file, Line: subject, Column: column}
				found = append(found, &expectation{Pos: pos, severity: diag.Severity(word), message: pattern})
			case found == nil:
				return "", nil, fmt.Errorf("%s:%d: a %s must follow an error or a warning", file, i+1, word)
			case word == "hint":
				last := found[len(found)-1]
				last.hints = append(last.hints, pattern)
			default:
				last := found[len(found)-1]
				last.notes = append(last.notes, pattern)
			}
		}
	}
	return strings.Join(lines, "\n"), found, nil
}

func (e *expectation) matches(d *diag.Diagnostic) bool {
	text, placed := d.Message, d.File == e.File && d.Line == e.Line && (e.Column == 0 || d.Column == e.Column)
	if e.File == "" {
		text, placed = d.File+": "+d.Message, true
	}
	return placed && d.Severity == e.severity && e.message.MatchString(text) &&
		allMatch(e.hints, []string{d.Hint}) && allMatch(e.notes, d.Notes)
}

func allMatch(patterns []*regexp.Regexp, texts []string) bool {
	return !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return !slices.ContainsFunc(texts, p.MatchString) })
}

func (e *expectation) String() string {
	s := fmt.Sprintf("%s: %s", e.severity, e.message)
	if e.File != "" {
		s = fmt.Sprintf("%s: %s", e.Pos, s)
	}
	for _, hint := range e.hints {
		s += fmt.Sprintf("\n  hint: %s", hint)
	}
	for _, note := range e.notes {
		s += fmt.Sprintf("\n  note: %s", note)
	}
	return s
}
