import type { ReactNode } from "react";
import { useApi } from "../../api/hooks.ts";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Certificate } from "./certificate.tsx";
import { OpenAudit } from "./open-audit.tsx";
import { StartAudit } from "./start-audit.tsx";

export function AuditPage(): ReactNode {
  const query = useApi("GET /api/audits");
  const open = query.data?.audits.find(({ state }) => state === "drawing" || state === "open");
  if (open) return <OpenAudit key={open.key} auditKey={open.key} />;
  return (
    <Page title="Audit" lead="Check a small random sample, and accept the rest without a look." width="narrow">
      <Loaded query={query}>
        {({ audits }) => (
          <>
            <StartAudit />
            {audits
              .filter(({ state }) => state === "certified")
              .map((audit) => (
                <Certificate key={audit.key} audit={audit} />
              ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}
