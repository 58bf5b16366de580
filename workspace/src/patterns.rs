//! The well-known files that get special treatment, as the patterns that `names.rs` matches.

/// The files that scripts may neither read nor write, unless the policy says otherwise.
#[rustfmt::skip]
pub const DEFAULT_PROTECTED: &[&str] = &[
    // Files that are named for what they hold.
    ".env*", "*.env", ".dev.vars*", ".flaskenv",
    "secrets.*", "*.secrets.*", ".secrets", ".secret", "*.secret",
    ".credentials", "credentials", "*credentials.json", "credentials.toml", "credentials.yaml", "credentials.yml",
    "credentials.ini", "credentials.xml", "credentials.csv", "credentials.txt",
    // Keys and password stores.
    ".ssh", ".gnupg", "id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "ssh_host_*_key",
    "*.pem", "*.key", "*.ppk", "*.p8", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.keytab", "*.kdbx", "*.ovpn",
    "*.keychain*", ".password-store", ".local/share/keyrings", "sops/age", "key4.db", "logins.json",
    ".netrc", "_netrc", ".authinfo*", ".htpasswd",
    // Version control keeps tokens in the URLs of remotes. Submodules have settings of their own.
    "*.git/config", "config.worktree", ".git/modules/*/config", ".git/modules/*/*/config", ".git/modules/*/*/*/config",
    ".gitconfig", ".config/git/config", ".git-credentials", ".hg/hgrc", ".hgrc", ".subversion/auth",
    ".jj/repo/config.toml", ".jj/repo/store/git/config", ".config/gh/hosts.yml", ".config/glab-cli", ".config/hub",
    // Clouds and infrastructure.
    ".aws", ".azure", ".config/gcloud", ".oci", ".config/doctl", ".boto", ".s3cfg", "rclone.conf", ".databrickscfg",
    "*accessKeys.csv", "client_secret*.json", "service?account*.json", "serviceAccountKey.json",
    "*firebase-adminsdk*.json", "local.settings.json", "*.publishsettings", ".fly/config.yml", ".sentryclirc",
    ".docker/config.json", ".dockercfg", "containers/auth.json", ".kube/config", "kubeconfig*", "*.kubeconfig",
    "*.tfstate*", "*.tfvars", "*.tfvars.json", ".terraformrc", "terraform.rc", "credentials.tfrc.json",
    ".vault-token", ".vault?pass*",
    // Package registries.
    ".npmrc", ".yarnrc.yml", ".pypirc", "pip.conf", "pip.ini", "pypoetry/auth.toml", ".m2/settings*.xml",
    ".gradle/gradle.properties", "keystore.properties", "nuget.config", ".bundle/config", "*composer/auth.json",
    // Databases and applications.
    ".pgpass", "pgpass.conf", ".pg_service.conf", ".my.cnf", ".mylogin.cnf", ".dbt/profiles.yml", ".snowflake",
    ".snowsql/config", "wp-config.php", ".Renviron",
    // Machine learning and agents.
    "*huggingface/*token*", "kaggle.json", ".codex/auth.json", ".gemini/oauth_creds.json", ".claude.json",
    ".config/github-copilot",
    // What was typed at a prompt.
    ".*_history",
];

/// The files that other programs run or obey without being asked to. Changing one needs an approval.
#[rustfmt::skip]
pub const RUN_UNASKED: &[&str] = &[
    // Continuous integration.
    ".github/workflows", ".github/actions", ".github/dependabot.y*ml", ".gitea/workflows", ".forgejo/workflows",
    "*.gitlab-ci.y*ml", ".gitlab/ci", ".circleci", ".buildkite", ".teamcity", ".semaphore", ".tekton", ".woodpecker*",
    ".travis.yml", ".drone.y*ml", ".cirrus.*", "*appveyor.yml", "*azure-pipelines*", "bitbucket-pipelines.yml",
    "Jenkinsfile*", "cloudbuild.y*ml", "buildspec.y*ml", ".readthedocs.y*ml", "netlify.toml", "vercel.json",
    // Hooks and settings of version control.
    ".husky", ".githooks", ".git-hooks", ".pre-commit-config.y*ml", "*lefthook*", ".lintstagedrc*",
    "lint-staged.config.*", ".gitattributes", ".gitmodules", ".gitconfig", ".hgrc", ".hgsub",
    // Editors.
    ".vscode", "*.code-workspace", ".idea", ".zed", ".helix", "*.sublime-project", ".devcontainer*", ".gitpod.yml",
    ".vimrc", ".exrc", ".nvimrc", ".nvim.lua", ".config/nvim", ".dir-locals*.el", ".emacs*",
    // Agents.
    "mcp.json", ".mcp.json", "AGENTS.md", "AGENTS.override.md", ".agents", ".claude", "CLAUDE.md", "CLAUDE.local.md",
    ".codex", ".gemini", "GEMINI.md", ".cursor", ".cursorrules", ".windsurf*", ".continue", ".clinerules", ".roo",
    ".aider*", ".kiro", ".amazonq", ".opencode", "opencode.json*", ".github/copilot-instructions.md",
    ".github/instructions", ".github/agents", ".github/hooks", ".github/skills",
    // Interpreters, debuggers and package managers, as they start.
    "*.pth", "sitecustomize*", "usercustomize*", "pyvenv.cfg", ".pdbrc", ".ipython", ".Rprofile", ".gdbinit",
    ".lldbinit", ".cargo/config*", ".yarnrc*", ".pnpmfile.*",
    // Shells and sessions.
    ".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".profile", ".zshrc", ".zshenv",
    ".zprofile", ".zlogin", ".config/fish", ".envrc", "mise.toml", ".mise.toml", ".config/autostart",
    ".config/systemd", "Library/LaunchAgents",
];
