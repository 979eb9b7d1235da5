package storage

import "github.com/cespare/xxhash/v2"

// A Name stands for an interned string. The zero Name is the empty string.
// Names are numbered in order of first use, so only their text is portable.
type Name uint32

type nameTable struct {
	// texts only grows, so a reader can keep a prefix of it without a lock.
	texts  []string
	hashes []uint32
	byText map[string]Name
}

// Intern returns the name for a string.
func (s *Store) Intern(text string) Name {
	t := &s.names
	name, ok := t.byText[text]
	if !ok {
		if t.byText == nil {
			t.byText = map[string]Name{}
		}
		name = Name(len(t.texts))
		t.byText[text] = name
		t.texts = append(t.texts, text)
		t.hashes = append(t.hashes, uint32(xxhash.Sum64String(text)))
	}
	return name
}

// FindName is Intern for a string that has been interned, and reports false for any other.
func (s *Store) FindName(text string) (Name, bool) {
	name, ok := s.names.byText[text]
	return name, ok
}

// Text returns the string that a name stands for.
func (s *Store) Text(name Name) string { return s.names.texts[name] }
