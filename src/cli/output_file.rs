//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// Output on its way to a path. It gathers in a file without a name, so a run that fails or is
/// killed leaves nothing behind, and the path may be that of an input.
pub struct OutputFile {
    path: PathBuf,
    pub draft: File,
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<OutputFile> {
        // A link stays a link: the file that it leads to is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        match fs::metadata(&path) {
            Ok(old) if !old.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            Ok(old) if old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        Ok(OutputFile { draft: tempfile::tempfile_in(folder_of(&path))?, path })
    }

    /// Puts what was written in place of the file.
    pub fn finish(&self) -> io::Result<()> {
        let with_usual_permissions = |path: &Path| File::create_new(path);
        let mut whole =
            tempfile::Builder::new().make_in(folder_of(&self.path), with_usual_permissions)?;
        if let Ok(old) = fs::metadata(&self.path) {
            whole.as_file().set_permissions(old.permissions())?;
        }
        (&self.draft).rewind()?;
        io::copy(&mut &self.draft, whole.as_file_mut())?;
        whole.as_file().sync_all()?;
        whole.persist(&self.path)?;
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
