package source

import (
	"errors"
	"fmt"

	"binlens/core/source/archive"
	"binlens/core/source/ibb"
	"binlens/core/source/keys"
)

// refusal is a finished message on why a file cannot be used.
type refusal string

func (r refusal) Error() string { return string(r) }

// keyFileError is what the key parser found wrong with a file.
type keyFileError struct{ error }

// explain turns the reason for rejecting a file into its outcome.
func explain(name string, err error) Input {
	const unpackFirst = " Unpack it first: plain files have no size limit."
	in := Input{Name: name, Kind: KindRejected}
	var (
		refused refusal
		keyFile keyFileError
		paged   ibb.FormatError
		damage  *archive.DamageError
	)
	switch {
	case errors.As(err, &refused):
		in.Message = string(refused)
	case errors.As(err, &keyFile):
		in.Message = fmt.Sprintf("This key file cannot be used: %v.", keyFile)
		if in.NeedsPassword = errors.Is(keyFile.error, keys.ErrNoPassword) || errors.Is(keyFile.error, keys.ErrWrongPassword); in.NeedsPassword {
			in.Message += " Give the server's file_key_management_filekey (after FILE:, that file's content)," +
				" and its file_key_management_digest and file_key_management_use_pbkdf2 if it sets them."
		}
	case errors.As(err, &paged):
		in.Message = fmt.Sprintf("This MariaDB .ibb log cannot be read: %v.", paged)
	case errors.As(err, &damage):
		in.Message = fmt.Sprintf("Nothing usable could be unpacked: %v at byte %d. Copy it again.", damage, damage.Position)
	case errors.Is(err, archive.ErrSize):
		in.Message = fmt.Sprintf("This archive unpacks to more than the limit of %d GiB.", archive.MaxSize>>30) + unpackFirst
	case errors.Is(err, archive.ErrMemory):
		in.Message = fmt.Sprintf("Archives are held in memory, and this one would take them past the limit of %d MiB.", archive.MaxMemory>>20) + unpackFirst
	case errors.Is(err, archive.ErrWindow):
		in.Message = fmt.Sprintf("This zstd archive was packed with a window above the limit of %d MiB (zstd --long).", archive.MaxWindow>>20) + unpackFirst
	default:
		in.Err = err
		in.Message = fmt.Sprintf("This file could not be read (%v). If it changed or moved after it was picked, pick it again, or copy it first.", err)
	}
	return in
}

func tooLargeForKeys() refusal {
	return refusal(fmt.Sprintf("This starts like a key file, but is larger than the limit of %d MiB for one. "+
		"If it is a log encrypted with openssl enc, decrypt it first.", keys.MaxFileSize>>20))
}

func archiveDamage(damage *archive.DamageError) string {
	if damage.Checksum() {
		return fmt.Sprintf("Unpacking ended badly: %v, so bytes anywhere in this log may be wrong. "+
			"Trust only events that have a checksum of their own.", damage)
	}
	return fmt.Sprintf("Unpacking stopped here: %v at its byte %d. Whatever followed is missing.", damage, damage.Position)
}
