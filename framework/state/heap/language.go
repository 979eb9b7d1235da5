package heap

import "github.com/tnxrun/tnx/storage"

// A Language says what the functions and objects in state are, so that they can be hashed
// and saved by name, and found again in code that may have been edited.
type Language interface {
	// Symbol names the code of a function, or the class of an entity or another object.
	Symbol(v Value) *Symbol
	// Hint returns what helps to find a function's code after an edit.
	Hint(fn Value) Hint
	// NewFunction returns a free function with the code that a name and hint now mean, or nil.
	// Its Cells are nil for each Capture that is not Bound.
	NewFunction(name string, hint Hint) Value
	// LoadedFunction is NewFunction for one that loading made. It is given what is now where that was.
	LoadedFunction(name string, hint Hint, found Value) Value
	// Object returns an entity or another object, or nil if its class is gone.
	Object(kind Kind, class string, h storage.Handle) Value
	// Settle is told of a function that state is about to refer to, and puts in its Cells all that it depends on.
	Settle(fn Value)
	// Assigns reports whether code that runs after loading may assign to a key that it spells out.
	Assigns(name string) bool
	// Owns reports whether a named table of state is the language's.
	Owns(name string) bool
	// Check is told when a save has been loaded, and returns an error if no script could have made that state.
	// It removes what a script may not keep, and returns those losses.
	Check() (losses []string, err error)
}

// A Hint says which function of a file one is. That of a built-in function is zero.
type Hint struct {
	// Outline is a string that describes all the functions of the file, and Place counts among them.
	Outline Value
	Place   uint64
	// Several is set if loading made more than one closure of the function.
	Several bool
}

// A Symbol is a name that is the same in every run.
type Symbol struct {
	Name string
	// Captures is parallel to a function's Cells.
	Captures []Capture
}

// A Capture is a variable of a function.
type Capture struct {
	Name string
	// Bound is set if every function with this code has the same cell, so that it need not be saved.
	Bound bool
	// Assigned is set if the function needs a cell that is no Copy.
	Assigned bool
}

// Language returns what was given to Seal, on this journal or on its Base, or else nil.
func (j *Journal) Language() Language {
	if j.Base != nil {
		return j.Base.language
	}
	return j.language
}
