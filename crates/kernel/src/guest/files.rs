//! The calls on files and their names. `os/files/` carries them out.

use tessera_store::ids;

ids! { pub FileCallId; }

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Path(String),
    Descriptor(u32),
}

/// Each is a step, and is interned since it does not fit in a `Call`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum FileCall {
    /// With Linux's flags.
    Open {
        path: String,
        flags: u32,
    },
    Duplicate {
        descriptor: u32,
        onto: Option<u32>,
        closes_on_exec: bool,
    },
    Seek {
        descriptor: u32,
        offset: i64,
        whence: u32,
    },
    Truncate {
        subject: Subject,
        size: i64,
    },
    Sync {
        descriptor: u32,
    },
    /// Replies with the mode, the inode, the number of links and the size.
    Stat {
        subject: Subject,
        follows_link: bool,
    },
    /// Shares the pages of a file, or new ones. Replies with a number that `Close` and `Sync` take as a descriptor.
    Map {
        descriptor: Option<u32>,
        size: u32,
    },

    Rename {
        from: String,
        to: String,
    },
    Link {
        from: String,
        to: String,
    },
    Symlink {
        target: String,
        path: String,
    },
    ReadLink(String),
    Unlink(String),
    MakeDirectory(String),
    RemoveDirectory(String),
    /// Replies with the names in order, each followed by a slash.
    List(String),
    ChangeDirectory(String),
}

impl FileCall {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Open { .. } => "open",
            Self::Duplicate { onto: None, .. } => "dup",
            Self::Duplicate { .. } => "dup2",
            Self::Seek { .. } => "lseek",
            Self::Truncate { .. } => "truncate",
            Self::Sync { .. } => "fsync",
            Self::Stat { .. } => "stat",
            Self::Map { .. } => "mmap",
            Self::Rename { .. } => "rename",
            Self::Link { .. } => "link",
            Self::Symlink { .. } => "symlink",
            Self::ReadLink(_) => "readlink",
            Self::Unlink(_) => "unlink",
            Self::MakeDirectory(_) => "mkdir",
            Self::RemoveDirectory(_) => "rmdir",
            Self::List(_) => "listdir",
            Self::ChangeDirectory(_) => "chdir",
        }
    }
}

/// With the numbers of `LOCK_SH` and `LOCK_EX`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FileLock {
    Shared = 1,
    Exclusive = 2,
}

/// The first number of the reply to `Call::Examine`.
pub enum DescriptorKind {
    Input,
    Console,
    Pipe,
    File,
    Directory,
    Null,
}
