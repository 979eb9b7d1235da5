package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// parseXML returns the root element. Cells that are written as <tile> elements become the text of their
// parent, as if they were CSV.
func parseXML(d *document, data []byte) *element {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(charset string, text io.Reader) (io.Reader, error) {
		switch name := strings.ToLower(charset); {
		case utf8.Valid(data): // Whatever it declares, an editor or the byte order mark has made it so.
			return text, nil
		case name == "iso-8859-1" || name == "latin1" || name == "windows-1252":
			return charmap.Windows1252.NewDecoder().Reader(text), nil
		}
		return nil, errors.New("save it as UTF-8")
	}
	open := []*element{{}}
	for d.fault == nil {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		parent := open[len(open)-1]
		if err != nil {
			failXML(d, line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := newElement(d, line, token)
			if e.name == "tile" && (parent.name == "data" || parent.name == "chunk") {
				parent.text = append(append(parent.text, e.string("gid", "0")...), ',')
			} else if d.admit(line, len(open)) {
				parent.children = append(parent.children, e)
			}
			open = append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
				return parent
			}
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
	return nil
}

func newElement(d *document, line int, start xml.StartElement) *element {
	e := &element{doc: d, line: line, name: start.Name.Local, attributes: make([]attribute, len(start.Attr))}
	for i, a := range start.Attr {
		e.attributes[i] = attribute{a.Name.Local, a.Value}
	}
	return e
}

func failXML(d *document, line int, err error) {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		line, cause = syntax.Line, syntax.Msg
	} else if errors.Is(err, io.EOF) {
		cause = "it has no element"
	}
	d.failAt(line, resaveHint, "the XML is not well formed: %.200s", cause)
}
