//! The words of an imagined project: ASCII, in comma-separated lists, the commonest first.

/// What the lessons of one category talk about.
pub(super) struct Topic {
    pub(super) category: &'static str,
    pub(super) verbs: &'static str,
    pub(super) things: &'static str,
    pub(super) tools: &'static str,
}

pub(super) const TOPICS: [Topic; 8] = [
    Topic {
        category: "Code Style",
        verbs: "Name, Sort, Group, Extract, Inline, Seal, Annotate, Flatten, Format, Export",
        things: "imports, constants, helpers, type aliases, guard clauses, enums, generics, \
                 closures, constructors, return types, optional fields, interfaces, predicates",
        tools: "eslint, prettier, clippy, ruff, biome, rustfmt, mypy, a codemod",
    },
    Topic {
        category: "Testing",
        verbs: "Mock, Seed, Reset, Isolate, Assert, Freeze, Record, Parameterise, Shuffle, Stub",
        things: "fixtures, snapshots, clocks, edge cases, factories, golden files, fake timers, \
                 network calls, temp folders, random inputs, coverage reports, browser contexts",
        tools: "vitest, pytest, playwright, proptest, testcontainers, wiremock, nextest, insta",
    },
    Topic {
        category: "Database",
        verbs: "Index, Backfill, Batch, Lock, Partition, Migrate, Vacuum, Replicate, Normalise",
        things: "foreign keys, nullable columns, joins, transactions, views, sequences, upserts, \
                 unique constraints, audit rows, connection pools, tombstones, query plans",
        tools: "postgres, sqlx, prisma, alembic, pgbouncer, flyway, sqlite, clickhouse",
    },
    Topic {
        category: "API",
        verbs: "Validate, Version, Paginate, Document, Throttle, Retry, Deprecate, Serialise",
        things: "request bodies, error codes, cursors, webhooks, headers, idempotency keys, \
                 timeouts, query parameters, responses, uploads, redirects, status pages",
        tools: "zod, OpenAPI, protobuf, GraphQL, axum, fastapi, envoy, JSON Schema",
    },
    Topic {
        category: "Frontend",
        verbs: "Memoise, Render, Debounce, Label, Translate, Preload, Virtualise, Animate, Focus",
        things: "forms, dialogs, icons, tables, tooltips, empty states, routes, spinners, \
                 breakpoints, keyboard shortcuts, fonts, colour themes, dropdowns",
        tools: "react, tailwind, storybook, vite, svelte, radix, i18next, CSS modules",
    },
    Topic {
        category: "Deployment",
        verbs: "Pin, Tag, Drain, Stage, Roll back, Provision, Publish, Restart, Mirror",
        things: "images, feature flags, health checks, manifests, lock files, canaries, volumes, \
                 artefacts, cron jobs, load balancers, release notes, runners",
        tools: "docker, terraform, helm, argo, nix, ansible, systemd, pnpm",
    },
    Topic {
        category: "Security",
        verbs: "Escape, Rotate, Sign, Encrypt, Redact, Expire, Audit, Hash, Revoke",
        things: "cookies, certificates, file names, permissions, email addresses, nonces, \
                 origins, recovery codes, dependencies, scopes, backups, templates",
        tools: "vault, argon2, semgrep, openssl, sops, cosign, trivy, OAuth",
    },
    Topic {
        category: "Performance",
        verbs: "Cache, Profile, Stream, Compress, Pool, Sample, Prefetch, Bound, Trace",
        things: "allocations, buffers, hot loops, lookups, thumbnails, sockets, histograms, \
                 worker threads, cold starts, bundles, slow queries, large payloads",
        tools: "redis, perf, zstd, prometheus, rayon, varnish, jaeger, flame graphs",
    },
];

pub(super) const DOMAIN: &str = "user, order, account, invoice, payment, product, cart, search, \
    customer, billing, shipment, refund, report, tenant, catalog, coupon, inventory, message, \
    profile, review, tax, warehouse, subscription, ledger, address, currency, discount, vendor, \
    ticket, receipt, payout, booking, calendar, campaign, carrier, checkout, comment, contract, \
    courier, credit, dashboard, delivery, deposit, device, dispute, document, employee, estimate, \
    expense, feed, forecast, fraud, gift, holiday, inbox, incident, invite, journal, lead, lease, \
    licence, locale, loyalty, media, member, merchant, meter, newsletter, offer, onboarding, \
    pallet, parcel, partner, payroll, pickup, plan, policy, price, quota, quote, rating, referral, \
    region, reminder, renewal, reward, roster, route, salary, seat, shift, statement, stock, \
    supplier, survey, tariff, team, timesheet, transfer, trial, voucher, wallet, warranty, wishlist";

pub(super) const ROLES: &str = "service, handler, client, worker, controller, repository, model, \
    router, parser, queue, adapter, gateway, scheduler, importer, exporter, resolver, reducer, \
    listener, mailer, mapper, middleware, presenter, publisher, registry, validator, pipeline";

pub(super) const CHANGES: &str = "changing, adding to, refactoring, deploying, reviewing, \
    debugging, renaming, upgrading, splitting, merging, releasing, extending, porting, rebuilding";

pub(super) const HARMS: &str = "times out under load, broke the last release, hides the real error, \
    runs twice on a retry, leaks memory, depends on the order, drops events silently, \
    is shared between teams, fails only in CI, reads stale data, blocks the main thread";
